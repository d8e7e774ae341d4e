<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="1" PostTypeId="1" AcceptedAnswerId="4" CreationDate="2014-01-21T20:26:05.383" LastEditDate="2015-02-03T04:05:06.007" Score="18" OwnerUserId="7" Title="Why is café crème pale?" Tags="&lt;Coffee&gt;&lt;c++&gt;" Body="&lt;p&gt;It is &lt;em&gt;very&lt;/em&gt; pale.&lt;/p&gt;&#xA;" />
  <row Id="2" PostTypeId="2" ParentId="6" CreationDate="2014-01-21T20:27:00.000" Score="0" OwnerDisplayName="A former member" Body="&lt;p&gt;Moved here by a merge.&lt;/p&gt;" />
  <row Id="3" PostTypeId="2" ParentId="1" CreationDate="2014-01-22T00:00:00.000" Score="-2" OwnerUserId="8" Body="&lt;p&gt;Light.&lt;/p&gt;" />
  <row Id="4" PostTypeId="2" ParentId="1" CreationDate="2014-01-23T00:00:00.000" Score="5" OwnerUserId="7" Body="&lt;pre&gt;&lt;code&gt;milk &amp;gt; 0&#xA;&lt;/code&gt;&lt;/pre&gt;" />
  <row Id="5" PostTypeId="5" CreationDate="2014-01-24T00:00:00.000" Score="0" Body="A tag's wiki" />
  <row Id="6" PostTypeId="1" CreationDate="2014-01-25T00:00:00.000" Score="1" OwnerUserId="8" Title="Which cup?" Tags="|cups|coffee|" Body="&lt;p&gt;Large or small?&lt;/p&gt;" />
  <row Id="7" PostTypeId="2" ParentId="1" CreationDate="2014-01-26T00:00:00.000" Score="0" Body="&lt;p&gt;Foam.&lt;/p&gt;" />
  <row Id="8" PostTypeId="2" ParentId="99" CreationDate="2014-01-27T00:00:00.000" Score="0" OwnerUserId="8" Body="&lt;p&gt;Its question is gone.&lt;/p&gt;" />
</posts>
